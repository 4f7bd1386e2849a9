import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { enrol, exported, openStudy, rowsOf, serve, sleep, start, until } from "../collect_support.js";
import { scratch } from "../support.js";

/** As the registry holds a trusted certificate: its hash, and then itself. */
function trustedRoot(certificate) {
  const hash = certificate.fingerprint.replaceAll(":", "");
  const property = (id, bytes) => Buffer.concat([Buffer.from(new Uint32Array([id, 1, bytes.length]).buffer), bytes]);
  const blob = Buffer.concat([property(3, Buffer.from(hash, "hex")), property(32, certificate.raw)]).toString("hex");
  return [
    `HKLM\\Software\\Microsoft\\SystemCertificates\\Root\\Certificates\\${hash}`,
    "/v",
    "Blob",
    "/t",
    "REG_BINARY",
    "/d",
    blob,
  ];
}

test(
  "under Wine, the recorder sends the timing of another program's keys over TLS",
  { timeout: 600_000 },
  async (t) => {
    const [data, prefix, work] = [scratch(), process.env.INKLING_WINEPREFIX ?? scratch(), scratch()];
    const [cert, key, exe] = ["cert.pem", "key.pem", "recorder.exe"].map((name) => join(work, name));
    const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1";
    spawnSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert]);
    // For this test's own calls to its own server. The recorder does check.
    process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
    const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24"]);
    const env = {
      PATH: process.env.PATH,
      HOME: work,
      DISPLAY: `:${(await screen.says(/^(\d+)\n/m))[1]}`,
      WINEPREFIX: prefix,
      WINEDEBUG: "-all",
      WINEDLLOVERRIDES: "mscoree,mshtml=",
    };
    const server = await serve(data, { flags: ["--tls-cert", cert, "--tls-key", key] });
    t.after(() => (spawnSync("wineserver", ["-k"], { env }), Promise.all([server.stop(), screen.stop()])));
    const coordinator = await openStudy(server);
    const [person] = await enrol(coordinator, 1);
    copyFileSync(process.env.INKLING_WINDOWS_RECORDER, join(data, "inkling-recorder.exe"));
    writeFileSync(exe, Buffer.from(await (await fetch(`${server.url}/inkling-recorder.exe`)).arrayBuffer()));

    const xdotool = (...args) => execFileSync("xdotool", args, { env });
    const windowNamed = (name) =>
      until(
        async () => (
          await sleep(300),
          spawnSync("xdotool", ["search", "--onlyvisible", "--name", name], { env, encoding: "utf8" }).stdout.split(
            "\n",
          )[0]
        ),
      );
    const focus = async (name) => (xdotool("windowfocus", await windowNamed(name)), sleep(1000));
    const registry = (...args) => spawnSync("wine", ["reg", ...args], { env, stdio: "ignore" }).status;
    registry("add", ...trustedRoot(new X509Certificate(readFileSync(cert))));

    start("wine", [exe], { env });
    await focus("Inkling recorder");
    xdotool("type", "--delay", "20", person.link);
    xdotool("key", "Return");
    await windowNamed("Inkling is recording");
    assert.notEqual(
      registry("query", "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run", "/v", "Inkling recorder"),
      0,
    );
    start("wine", ["notepad"], { env });
    await focus("Notepad");
    xdotool("type", "--delay", "120", "Quiz 7391 jak?");
    xdotool("key", "--delay", "120", "ctrl+c", "BackSpace");
    xdotool("keydown", "m", "sleep", "1", "keyup", "m");
    const draft = join(prefix, "drive_c/users", userInfo().username, "AppData/Local/inkling-recorder/draft");
    await until(() => existsSync(draft));
    assert.doesNotMatch(readFileSync(draft, "utf8"), /Quiz|jak|digit|zone/);

    const indicator = await windowNamed("Inkling is recording");
    xdotool(
      "windowraise",
      indicator,
      "mousemove",
      "--window",
      indicator,
      "60",
      "50",
      "click",
      "--repeat",
      "2",
      "--delay",
      "300",
      "1",
    );
    await windowNamed("Inkling is paused");
    await focus("Notepad");
    xdotool("type", "aaa");
    // What is on the disk outlasts a crash, and goes at the next start.
    spawnSync("wineserver", ["-k"], { env });
    spawnSync("wineserver", ["-w"], { env });
    start("wine", [exe, "--at-login"], { env });
    await windowNamed("Inkling is paused");
    const rows = rowsOf(
      await until(
        async () => (await sleep(500), (await exported(coordinator)).get(`typing/${person.id}/everyday.csv`)),
      ),
    );
    const [left, right, space] = ["letter left", "letter right", "space neither"];
    assert.deepEqual(
      rows.map(({ key, hand }) => `${key} ${hand}`.trim()),
      [left, right, right, left, space, space, right, left, right, "sentence_end right", "backspace", right],
    );
    assert(Math.abs(rows.at(-1).release_ms - rows.at(-1).press_ms - 1000) < 300);
  },
);
