// The types of the files that the bundler loads, which TypeScript cannot read.
declare module "*.py" {
  const text: string;
  export default text;
}

declare module "pyodide/pyodide-lock.json" {
  const lockFile: import("pyodide").Lockfile;
  export default lockFile;
}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: import("pyodide").PyodideConfig["createPyodideModule"];
  export default createPyodideModule;
}
