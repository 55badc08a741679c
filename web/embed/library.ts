/** The library of models that lies beside this script, wherever the page is. */

export interface LibraryModel {
  name: string;
  title: string;
  about: string;
  group: string;
  /** Whether a Rust model of this name is the one to run. */
  builtIn?: boolean;
  /** Whether it is a NetLogo model, in `NAME.nlogo`. */
  netlogo?: boolean;
  /** Whether there is a JavaScript version to read. */
  hasSource: boolean;
}

/** `models/index.json`, which the build writes in, so that a built-in model needs no request. */
declare const LIBRARY_MODELS: string;

export const libraryModels: LibraryModel[] = JSON.parse(LIBRARY_MODELS);

/** Downloads a file, or throws an error that names it. */
export async function fetchFile(url: URL): Promise<Response> {
  const response = await fetch(url).catch((cause: unknown) => {
    const reason = "the network, the page's policy or the host's CORS headers prevent it";
    throw new Error(`${url} could not be loaded: ${reason}`, { cause });
  });
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return response;
}

export async function fetchText(url: URL): Promise<string> {
  return (await fetchFile(url)).text();
}

export function libraryUrl(name: string): URL {
  return new URL(`./models/${name}.js`, import.meta.url);
}

/** The name at the end of a URL's path, with its escapes undone. */
export function fileNameIn(path: string): string {
  const escaped = path.replace(/.*\//, "").replace(/[+&]/g, encodeURIComponent);
  // Unlike decodeURIComponent, this leaves a stray % as it is.
  return new URLSearchParams(`name=${escaped}`).get("name") ?? "";
}
