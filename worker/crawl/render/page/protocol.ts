// The parts of the DevTools protocol's events that rendering reads.

export interface BrowserRequest {
  /** Without its fragment. */
  url: string;
  method: string;
  headers: Record<string, string>;
  postData?: string;
}

/** `Fetch.requestPaused` */
export interface PausedRequest {
  requestId: string;
  /** Its id in the `Network` events. */
  networkId?: string;
  frameId: string;
  resourceType: string;
  request: BrowserRequest & { urlFragment?: string };
}

/** `Network.requestWillBeSent` */
export interface AnnouncedRequest {
  requestId: string;
  type?: string;
  request: BrowserRequest;
}

/** `Runtime.exceptionThrown` */
export interface ThrownException {
  exceptionDetails: {
    exceptionId: number;
    text: string;
    url?: string;
    lineNumber: number;
    exception?: { description?: string; value?: unknown };
  };
}

/** The parameters of `Fetch.fulfillRequest`. */
export interface Fulfilment {
  responseCode: number;
  responseHeaders: { name: string; value: string }[];
  /** In base64. */
  body: string;
}
