/** A connection to a browser, which carries the DevTools protocol's messages as JSON text. */
export interface BrowserSocket {
  send(message: string): void;
  /** Also ends the browser. */
  close(): void;
}

export interface SocketListener {
  onMessage(message: string): void;
  /** The browser has ended, or cannot be reached any more. */
  onClose(): void;
}

/**
 * Starts a browser. It is the only part of rendering that differs between Node and workerd.
 * If it cannot, it rejects with a message that tells the user what to do.
 */
export type BrowserLauncher = (listener: SocketListener) => Promise<BrowserSocket>;
