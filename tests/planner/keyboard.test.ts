import { expect, test } from 'vitest';
import { usePlanner } from './support/site.js';

const site = usePlanner();

test('the palette and each toolbar are one Tab stop, with arrow keys inside', async () => {
  const user = await site.visit();
  async function after(...keys: string[]): Promise<string | undefined> {
    await user.keys(...keys);
    return user.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  }
  expect(await after('Tab')).toBe('Hide the palette');
  expect(await after('Tab')).toBe('Plan name');
  expect(await after('Tab')).toBe('Search the palette');

  const [[heading, tiles]] = Object.entries(await user.groups());
  expect(await after('ArrowDown', 'ArrowDown')).toBe(heading);
  expect(await after('ArrowDown', 'ArrowRight', 'ArrowLeft')).toBe(tiles[0]);
  expect(await after('ArrowDown')).toBe(tiles[4]);
  expect(await after('ArrowUp', 'Enter', 'Tab')).toMatch(/^The plan in 3D/);
  expect(await after('Shift+Tab')).toBe(tiles[0]);
  expect(await user.button(tiles[0], '.palette').getAttribute('aria-pressed')).toBe('true');

  expect(await after('Tab', 'Tab')).toBe('Select');
  expect(await after('End')).toBe('Let time pass');
  expect(await after('Home', 'ArrowRight')).toBe('Box select');
  expect(await after('Tab')).toBe('Turn');
  expect(await after('Tab')).toBe('Orbit');
  expect(await after('ArrowDown')).toBe('Plan view');
  expect(await after('Tab')).toBe('Storeys shown');
  expect(await after('Tab', 'Tab')).toBe('Maple Floor');
  expect(await after('Tab')).toBe('CSV');

  await user.keys('v', 'Control+a');
  await user.press('Got it');
  await user.button('Box select').focus();
  expect(await after('Tab', 'ArrowRight')).toBe('Turn');
  expect(await after('Tab')).toBe('Plan view');

  // Undo and Redo are disabled.
  await user.button('Hide the palette').focus();
  expect(await after('ArrowRight')).toBe('New');
  await user.button('Details').focus();
  expect(await after('ArrowDown')).toBe('Map');
  expect(await after('Tab')).toMatch(/^MaterialHealth/);
});
