// Where the system's browsers are.
import { existsSync } from 'node:fs';
import { which } from './shell.mjs';

/** @returns {string | undefined} */
export function findChromium() {
  return (
    process.env.CHROME_BIN ??
    which('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome') ??
    [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ].find(existsSync)
  );
}

/** @returns {string | undefined} */
export function findFirefox() {
  return (
    process.env.FIREFOX_BIN ??
    which('firefox', 'firefox-esr') ??
    ['/Applications/Firefox.app/Contents/MacOS/firefox', 'C:\\Program Files\\Mozilla Firefox\\firefox.exe'].find(
      existsSync,
    )
  );
}
