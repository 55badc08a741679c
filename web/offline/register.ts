/** Makes the site work offline from the next visit on. The service worker lies beside the page. */
export function registerOffline(): void {
  // Browsers offer service workers only over HTTPS and on localhost.
  if (!("serviceWorker" in navigator)) return;
  const register = () =>
    navigator.serviceWorker.register("service-worker.js").catch((error: unknown) => {
      console.warn("Formicary will not work offline:", error);
    });
  // Copying the site should not compete with the first visit's own downloads.
  if (document.readyState === "complete") register();
  else addEventListener("load", register, { once: true });
}
