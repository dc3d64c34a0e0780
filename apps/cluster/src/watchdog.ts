import { RENEWALS_PER_LEASE } from "@heddle/client/protocol";

export interface Watchdog {
  feed(): void;
  stop(): void;
}

/**
 * Calls `onSilence` once it has not been fed for `leaseMs`. It counts its own ticks rather than time, so a process
 * that was itself suspended does not wake up and blame everyone else.
 */
export function watchdog(leaseMs: number, onSilence: () => void): Watchdog {
  let silentTicks = 0;
  const timer = setInterval(() => {
    if (++silentTicks <= RENEWALS_PER_LEASE) return;
    clearInterval(timer);
    onSilence();
  }, leaseMs / RENEWALS_PER_LEASE).unref();
  return {
    feed() {
      silentTicks = 0;
    },
    stop: () => clearInterval(timer),
  };
}
