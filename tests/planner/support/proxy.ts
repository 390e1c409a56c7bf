import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../support/paths.js';

export const hasOpenssl = spawnSync('openssl', ['version']).status === 0;

/** Ends TLS on loopback in front of a server, with a certificate of its own. Gives the join link through it. */
export async function behindTls(link: string): Promise<string> {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratchFolder(), name)) as [string, string];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });

  const { port, hash } = new URL(link);
  const sockets: Socket[] = [];
  const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (browser) => {
    const server = connect(Number(port), '127.0.0.1');
    sockets.push(browser, server);
    browser.on('error', () => server.destroy());
    server.on('error', () => browser.destroy());
    browser.pipe(server).pipe(browser);
  });
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return `https://127.0.0.1:${(proxy.address() as AddressInfo).port}/${hash}`;
}
