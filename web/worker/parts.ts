/**
 * Running an engine that `scripts/split-engine.mjs` has split. In the place of each absent function
 * it imports a placeholder, named by the file of that function's part and by its slot in a table.
 */

/** The engine is in the middle of a call, so it has to wait. In a Worker that blocks no page. */
function download(url: URL): WebAssembly.Module {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} could not be loaded (${request.status})`);
  return new WebAssembly.Module(request.response);
}

/** Loads a part, whose functions replace their placeholders, and gives the one in `slot`. */
function loadPart(url: URL, slot: number, primary: WebAssembly.Exports): CallableFunction {
  const tables = Object.values(primary).filter((own) => own instanceof WebAssembly.Table);
  const inSlot = () => tables.filter(({ length }) => slot < length).map((own) => own.get(slot));
  const before = inSlot();
  new WebAssembly.Instance(download(url), { primary });
  return inSlot().findLast((entry, place) => entry !== before[place]);
}

/** Lets this Worker's engine fetch its parts from beside `mainUrl` as it comes to need them. */
export function loadPartsOnDemand(mainUrl: string): void {
  const { instantiate } = WebAssembly;
  // The generated bindings take no further imports, so these are added on their way.
  const withPlaceholders = async (bytes: BufferSource, imports: WebAssembly.Imports) => {
    Object.assign(WebAssembly, { instantiate });
    const module = await WebAssembly.compile(bytes);
    for (const { module: file, name: slot } of WebAssembly.Module.imports(module)) {
      if (!file.endsWith(".wasm")) continue;
      imports[file] ??= {};
      imports[file][slot] = (...args: unknown[]) =>
        loadPart(new URL(file, mainUrl), Number(slot), instance.exports)(...args);
    }
    const instance = await instantiate(module, imports);
    return { module, instance };
  };
  Object.assign(WebAssembly, { instantiate: withPlaceholders });
}
