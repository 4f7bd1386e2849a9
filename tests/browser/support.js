import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const program = process.env.INKLING_PROGRAM;

const browserPath = [
  process.env.INKLING_CHROMIUM,
  ...["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  ),
].find((path) => path && existsSync(path));

/** Options for `test` or `describe` that skip it, with the reason, where there is no browser. */
export const needsBrowser = { skip: !browserPath && "Chromium is not on PATH or in INKLING_CHROMIUM" };

export function launch() {
  return chromium.launch({
    executablePath: browserPath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

const scratchRoot = mkdtempSync(join(tmpdir(), "inkling-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder that is removed when the tests end. */
export const scratch = () => mkdtempSync(join(scratchRoot, "folder-"));

/** Runs the program and gives its standard output. */
export function inkling(...args) {
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
}
