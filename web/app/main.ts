import { registerOffline } from "../offline/register.js";
import "./shell.js";

registerOffline();
