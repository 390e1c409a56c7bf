/** Keeps the planner for use offline, and calls `onOutdated` on finding that the host has a newer one than this page. */
export async function keepOffline(onOutdated: () => void): Promise<void> {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.register('./sw.js');
  // A worker that waits may be newer than this page, or have come with it. It tells which by this script's name.
  const askWaiting = (): void => registration.waiting?.postMessage({ script: import.meta.url });
  const watchInstalling = (): void => registration.installing?.addEventListener('statechange', askWaiting);
  serviceWorker.onmessage = ({ data }) => data === 'outdated' && onOutdated();
  registration.addEventListener('updatefound', watchInstalling);
  watchInstalling();
  askWaiting();

  function lookForUpdate(): void {
    if (document.hidden) return;
    askWaiting();
    // It fails without a network, and is tried again when there is one.
    registration.update().catch(() => {});
  }
  document.addEventListener('visibilitychange', lookForUpdate);
  addEventListener('online', lookForUpdate);
}
