import { execFileSync, spawnSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve, sleep, start, until } from "../collect_support.js";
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

/** A server with TLS, and a Windows desktop that trusts it and has downloaded its recorder. Both end with the test. */
export async function windowsDesktop(t) {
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

  async function record(link) {
    start("wine", [exe], { env });
    await focus("Inkling recorder");
    xdotool("type", "--delay", "20", link);
    xdotool("key", "Return");
    await windowNamed("Inkling is recording");
    start("wine", ["notepad"], { env });
    await focus("Notepad");
  }
  function crashAndLogIn() {
    spawnSync("wineserver", ["-k"], { env });
    spawnSync("wineserver", ["-w"], { env });
    start("wine", [exe, "--at-login"], { env });
  }
  return { server, prefix, xdotool, windowNamed, focus, registry, record, crashAndLogIn };
}
