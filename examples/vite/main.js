import { open } from "formicary";
import "formicary/embed";

const session = await open("life", { seed: 7 });
session.step(100);
document.querySelector("output")?.append(session.digest());
session.dispose();
