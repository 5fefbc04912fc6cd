// Builds src/sightcast.wasm and src/sightcast-maps.wasm from the C sources. With --check, it fails
// if a committed module differs from what the sources build.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { emscriptenEnvironment } from "./emscripten.js";

process.chdir(fileURLToPath(new URL("../../..", import.meta.url)));
const { values: flags } = parseArgs({ options: { check: { type: "boolean" } } });
const env = emscriptenEnvironment("build/emscripten");
const OUT = "build/wasm";
const PACKAGE = "bindings/js/src";

/**
 * Runs a command in silence. If it fails, so does this script.
 * @param {string} command
 * @param {string[]} args
 */
function run(command, ...args) {
  const { status, error, stdout, stderr } = spawnSync(command, args, { env, encoding: "utf8" });
  if (status === 0) return;
  console.error(error?.message ?? stdout + stderr);
  process.exit(1);
}

/**
 * Sorted, with forward slashes, so that every machine links in one order.
 * @param {string} folder
 * @param {string} ending
 */
function filesIn(folder, ending) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .sort();
}

const CORE = [...filesIn("src", ".c"), "bindings/js/build/start.c"];
const GLUE = ["bindings/js/build/glue.c", "bindings/js/build/blocks.c"];
const READERS = [...filesIn("maps/src", ".c"), "bindings/js/build/maps.c"];

const TARGET = ["-msimd128", "-mbulk-memory", "-mnontrapping-fptoint"];
const COMPILE = [
  "-std=c11",
  "-DNDEBUG",
  "-DSC_SMALL_MODULE",
  "-ffp-contract=off",
  "-fno-math-errno",
  "-Iinclude",
];
// -O3's unrolling and inlining add a fifth to the download for little speed; -Os does not vectorize.
const FOR_SPEED = ["-O2", "-fno-unroll-loops", "-mllvm", "-inline-threshold=50"];
const FOR_SIZE = ["-Oz"];
const LINK = [
  "-Os",
  "--no-entry",
  "-sSTANDALONE_WASM",
  "-sALLOW_MEMORY_GROWTH",
  "-sINITIAL_MEMORY=1MB",
  "-sSTACK_SIZE=256KB",
  "-Wl,--stack-first",
];
// The compiler's package holds these ready-built; its other flavours of libc take minutes to build.
const LIBRARIES = ["-nostdlib", "-lbulkmemory", "-lc-debug", "-ldlmalloc", "-lcompiler_rt"];

/**
 * Each source of the core chooses its optimization: see src/base/platform.h.
 * @param {string} source
 */
function flagsOf(source) {
  if (READERS.includes(source)) return [...FOR_SIZE, "-Imaps/include", "-Imaps/src"];
  const small = /^SC_SIZE_BEFORE_SPEED;/m.test(readFileSync(source, "utf8"));
  return [...(small ? FOR_SIZE : FOR_SPEED), "-Isrc"];
}

/**
 * Builds the modules with Ninja, which repeats only the steps whose inputs or flags have changed.
 * @param {{ name: string, sources: string[], exports: string[] }[]} modules
 */
function buildModules(modules) {
  const objectOf = (/** @type {string} */ source) => `${OUT}/${source}.o`;
  const compiler = "bindings/js/build/emscripten.js"; // names its version
  const plan = [
    `builddir = ${OUT}`,
    "rule compile",
    `  command = emcc ${[...TARGET, ...COMPILE].join(" ")} $flags -MMD -MF $out.d -c $in -o $out`,
    "  depfile = $out.d",
    "rule link",
    `  command = emcc ${[...TARGET, ...LINK].join(" ")} -sEXPORTED_FUNCTIONS=$exports $in ${LIBRARIES.join(" ")} -o $out`,
    ...[...new Set(modules.flatMap(({ sources }) => sources))].flatMap((source) => [
      `build ${objectOf(source)}: compile ${source} | ${compiler}`,
      `  flags = ${flagsOf(source).join(" ")}`,
    ]),
    ...modules.flatMap(({ name, sources, exports }) => [
      `build ${OUT}/${name}: link ${sources.map(objectOf).join(" ")}`,
      `  exports = ${exports.map((each) => `_${each}`).join()}`,
    ]),
  ];
  writeFileSync(`${OUT}/build.ninja`, `${plan.join("\n")}\n`);
  run("ninja", "-f", `${OUT}/build.ninja`, `-j${availableParallelism()}`);
}

/**
 * Only the functions that the package calls are exported. The linker drops the rest.
 * @param {RegExp} call
 */
function called(call) {
  const texts = filesIn(PACKAGE, ".js").map((path) => readFileSync(path, "utf8"));
  return [...new Set(texts.flatMap((text) => text.match(call) ?? []))].sort();
}

const modules = [
  {
    name: "sightcast.wasm",
    sources: [...CORE, ...GLUE],
    exports: called(/(?<=\bc\.)\w+/g),
  },
  {
    name: "sightcast-maps.wasm",
    sources: [...CORE, ...READERS],
    exports: called(/(?<=\bcMaps\.)\w+/g),
  },
];
mkdirSync(OUT, { recursive: true });
buildModules(modules);

for (const { name } of modules) {
  const wasm = readFileSync(`${OUT}/${name}`);
  const path = `${PACKAGE}/${name}`;
  if (!flags.check) {
    writeFileSync(path, wasm);
  } else if (!wasm.equals(readFileSync(path))) {
    console.error(`${path} is not what the sources build. Run "make wasm" and commit the result.`);
    process.exitCode = 1;
  }
  console.log(`${name}: ${wasm.length} bytes, ${gzipSync(wasm).length} gzipped`);
}
