/** Returns a function that imports a module of the export from the page's own copy of it. */
export function moduleLoader(sources) {
  const addresses = new Map();
  const addressOf = (path) => {
    if (!addresses.has(path)) {
      // Every import names a path from the export's root, after "./" or "../".
      const code = sources[path].replace(
        /^(import \* as \S+ from )"\.+\/(.+)";$/gm,
        (_, head, other) => `${head}"${addressOf(other)}";`,
      );
      addresses.set(path, URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    }
    return addresses.get(path);
  };
  return (path) => import(addressOf(path));
}
