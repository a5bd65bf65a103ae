// esbuild splits only ES modules, and Node loads CommonJS much faster, so each piece is converted afterwards.
import { transform } from "esbuild";

const EXPORTS = /\bexport\s*\{([\w$,\s]*)\};?\s*$/;

/**
 * esbuild would put two getters before each export, which a long run pays for on every call between pieces. So each
 * is exported with the value that it has at the end of its piece. The project has no `export let`.
 */
function withPlainExports(text) {
  return text.replace(EXPORTS, (_, list) => {
    const pairs = (list.match(/[^,\s][^,]*/g) ?? []).map((one) => one.trim().split(/\s+as\s+/));
    const entries = pairs.map(([local, name = local]) => `${name}:${local}`);
    return `;module.exports={__esModule:true,${entries.join()}};`;
  });
}

export async function toCommonJs(text, { minify }) {
  const options = { format: "cjs", minify, supported: { "dynamic-import": false } };
  const { code } = await transform(withPlainExports(text), options);
  // Node 22 and later keep compiled code between runs. It must be asked for before the first `require`.
  return code.replace(/^#!.*\n/, '$&require("node:module").enableCompileCache?.();');
}
