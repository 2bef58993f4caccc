/** Counters that tell the dashboard's screens when what they show may be out of date. */
export const updates = $state({
  /** The changes that the user has made. */
  edits: 0,
  /**
   * The answers to SitesScreen's polling of the queue, which is frequent while scans run. There are none
   * while the server is unreachable, so screens and half-filled forms then stay as they are.
   */
  ticks: 0,
});
