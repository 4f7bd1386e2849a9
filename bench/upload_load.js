// 200 participants upload at once to a server that this starts on loopback. Fails if any upload does.
//   scripts/bench upload_load
import assert from "node:assert/strict";
import { request } from "node:http";
import { enrol, jsonOf, openStudy, serve, typing } from "../tests/browser/collect_support.js";
import { scratch } from "../tests/browser/support.js";

const [participants, uploadsEach, keysEach] = [200, 25, 500];

const server = await serve(scratch());
const coordinator = await openStudy(server);
const people = await enrol(coordinator, participants);
const body = Buffer.from(JSON.stringify(typing("everyday", keysEach)));

/** Gives the status, or why the connection failed. */
function upload({ link }, id) {
  const headers = { Authorization: `Bearer ${link.split("#")[1]}` };
  return new Promise((resolve) =>
    request(`${server.url}/api/me/uploads/${id}`, {
      method: "PUT",
      headers,
      signal: AbortSignal.timeout(60_000),
    })
      .on("response", (response) => response.resume().on("end", () => resolve(response.statusCode)))
      .on("error", (error) => resolve(error.code))
      .end(body),
  );
}

const latenciesMs = [];
const failures = [];
const startMs = performance.now();
await Promise.all(
  people.map(async (person) => {
    for (let i = 0; i < uploadsEach; ++i) {
      const sentMs = performance.now();
      const status = await upload(person, i);
      if (status !== 201) failures.push(status);
      latenciesMs.push(performance.now() - sentMs);
    }
  }),
);
const seconds = (performance.now() - startMs) / 1000;
const stored = (await jsonOf(coordinator("GET", "/participants"))).people.reduce((sum, one) => sum + one.keystrokes, 0);
await server.stop();

latenciesMs.sort((a, b) => a - b);
const percentile = (share) => Math.round(latenciesMs[Math.ceil(share * latenciesMs.length) - 1]);
console.log(`${participants} participants at once, ${uploadsEach} uploads each of ${keysEach} keystrokes`);
console.log(`failures: ${failures.length}`, ...new Set(failures));
console.log(
  `throughput: ${Math.round(latenciesMs.length / seconds)} uploads/s, ${Math.round(stored / seconds)} keystrokes/s`,
);
console.log(
  `latency: median ${percentile(0.5)} ms, 99th percentile ${percentile(0.99)} ms, longest ${percentile(1)} ms`,
);
assert.equal(failures.length, 0);
assert.equal(stored, participants * uploadsEach * keysEach);
