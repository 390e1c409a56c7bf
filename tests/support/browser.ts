import { type Browser, chromium, type Page } from 'playwright-core';
import { findChromium } from '../../scripts/lib/browsers.mjs';

/** Starts the system's Chromium, headless, with software WebGL. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Found no Chrome or Chromium. Install one, or set CHROME_BIN to its path.');
  // Otherwise each window also loads the pages of its own address bar.
  const ownPages = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI';
  const args = ['--enable-unsafe-swiftshader', '--disable-background-networking', ownPages];
  return chromium.launch({ executablePath, args });
}

/** A list that gathers the page's uncaught exceptions and console errors from now on. */
export function collectErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    const isFavicon = message.location().url.endsWith('/favicon.ico');
    if (message.type() === 'error' && !isFavicon) errors.push(message.text());
  });
  return errors;
}
