import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium() {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = (CHROMIUM ? [CHROMIUM] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    CHROMIUM
      ? `CHROMIUM: there is nothing at ${CHROMIUM}.`
      : 'Install Chromium (apt-get install chromium), or set CHROMIUM to its path.',
  );
}

/** Headless, and calling nobody but the page's own server. */
export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
