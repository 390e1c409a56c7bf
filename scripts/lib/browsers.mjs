// Finds or installs the browsers and drivers that the tests need.
import { existsSync } from 'node:fs';
import { installFromConda, useCondaEnvironment } from './conda.mjs';
import { which } from './shell.mjs';
import { installSystemPackages } from './system-packages.mjs';
import { cargoInstall } from './toolchain.mjs';

/** @returns {string | undefined} */
export function findChromium() {
  const elsewhere = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ];
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
  return process.env.CHROME_BIN || which(...names) || elsewhere.find(existsSync);
}

/** @returns {string | undefined} */
export function findFirefox() {
  const elsewhere = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ];
  return process.env.FIREFOX_BIN || which('firefox', 'firefox-esr') || elsewhere.find(existsSync);
}

/** On Linux, Firefox has WebGL only on an X display. */
export const NEEDS_XVFB = process.platform === 'linux';

/** The system programs, and what each package manager calls them. */
const PROGRAMS = {
  chromium: { find: findChromium, apt: 'chromium', brew: 'google-chrome' },
  chromedriver: { find: () => which('chromedriver'), apt: 'chromium-driver', brew: 'chromedriver' },
  firefox: { find: findFirefox, apt: 'firefox-esr', brew: 'firefox' },
  xvfb: { find: () => !NEEDS_XVFB || which('Xvfb'), apt: 'xvfb', brew: 'xquartz' },
};

/** @param {(keyof typeof PROGRAMS)[]} names */
export function ensureBrowsers(...names) {
  const missing = names.filter((name) => !PROGRAMS[name].find());
  if (missing.length === 0) return;
  installSystemPackages(`The browser tests need ${missing.join(', ')}.`, {
    apt: missing.map((name) => PROGRAMS[name].apt),
    brew: ['--cask', ...missing.map((name) => PROGRAMS[name].brew)],
    otherwise: 'Put them on the PATH, or set CHROME_BIN and FIREFOX_BIN.',
  });
}

/** Debian has no package of Firefox's driver. */
export function ensureGeckodriver() {
  useCondaEnvironment('geckodriver');
  if (which('geckodriver') || installFromConda('geckodriver', ['geckodriver'])) return;
  cargoInstall('geckodriver', '>=0.36', 3);
}
