// Times the package's calls, beside rot.js and visibility-polygon where they do the same work.
//
//     node bindings/js/bench/main.js [--only PREFIX] [--milliseconds N] [MAP...]
//
// A map is a Moving AI .map or a .geojson polygon; with none, seeded maps are generated.
import { once } from "node:events";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { init } from "sightcast";
import { generatedMaps, readMap } from "./harness.js";
import { rowsOf } from "./row.js";

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    milliseconds: { type: "string", default: "200" },
  },
});
await init();

/** @type {Map<string, { map: string, ours: number, peer: number }[]>} */
const results = new Map();

/** @type {(row: string, map: string, ours: number, peer: number, note?: string) => void} */
function print(row, map, ours, peer, note = "") {
  const ns = (/** @type {number} */ value) => `${value.toFixed(0).padStart(9)} ns`;
  const ratio = `${(peer / ours).toFixed(1).padStart(6)}x`;
  console.log(row.padEnd(23), map.padEnd(23), ns(ours), ...(peer ? [ns(peer), ratio, note] : []));
}

for (const map of paths.length > 0 ? paths.map(readMap) : generatedMaps()) {
  for (const name of Object.keys(rowsOf(map)).filter((each) => each.startsWith(flags.only))) {
    const workerData = { map, name, milliseconds: Number(flags.milliseconds) };
    const worker = new Worker(new URL("row.js", import.meta.url), { workerData });
    const [[{ ours, peer, peerName }]] = await Promise.all([
      once(worker, "message"),
      once(worker, "exit"),
    ]);
    print(name, map.name, ours, peer, peerName);
    results.set(name, [...(results.get(name) ?? []), { map: map.name, ours, peer }]);
  }
}

console.log();
for (const [name, rows] of results) {
  const mean = (/** @type {"ours" | "peer"} */ side) =>
    Math.exp(rows.reduce((sum, row) => sum + Math.log(row[side]), 0) / rows.length);
  const worst = Math.min(...rows.map(({ ours, peer }) => peer / ours));
  print(name, "geometric mean", mean("ours"), mean("peer"), `worst ${worst.toFixed(1)}x`);
}
