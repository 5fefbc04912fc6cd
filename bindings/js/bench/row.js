// Times one row on one map, as a worker. Each gets a fresh engine, because rot.js runs about a
// quarter slower in one that has already met another map's callbacks.
import { parentPort, workerData } from "node:worker_threads";
import { init } from "sightcast";
import { gridRows } from "./grids.js";
import { time } from "./harness.js";
import { sceneRows } from "./scenes.js";

/** @param {ReturnType<typeof import("./harness.js").readMap>} map */
export const rowsOf = (map) => ("rings" in map ? sceneRows(map) : gridRows(map));

if (parentPort) {
  await init();
  const row = rowsOf(workerData.map)[workerData.name]();
  const peers = Object.entries(row.peers ?? {});
  const sides = [row.ours, ...peers.map(([, run]) => run)];
  const [ours, ...theirs] = time(sides, row.count, workerData.milliseconds);
  const peer = theirs.length > 0 ? Math.min(...theirs) : 0;
  parentPort.postMessage({ ours, peer, peerName: peers[theirs.indexOf(peer)]?.[0] });
}
