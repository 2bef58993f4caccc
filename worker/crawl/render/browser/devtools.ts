import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";
import type { BrowserLauncher, BrowserSocket } from "./socket.ts";

/** The browser refused a command, or its tab or the whole browser has gone. */
export class BrowserError extends Error {}

type Commands = ProtocolMapping.Commands;
export type Command = keyof Commands;
export type ParamsOf<Method extends Command> = Commands[Method]["paramsType"][0];
export type ResultOf<Method extends Command> = Commands[Method]["returnType"];

type Events = ProtocolMapping.Events;
export type BrowserEvent = {
  [Method in keyof Events]: { method: Method; params: Events[Method][0] };
}[keyof Events];
export type EventListener = (event: BrowserEvent) => void;

interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

interface Call {
  sessionId: string | undefined;
  resolve(result: unknown): void;
  reject(error: BrowserError): void;
}

/** The Chrome DevTools Protocol: commands with their answers, and each tab's events. */
export class DevTools {
  isClosed = false;

  #socket: BrowserSocket | undefined;
  #lastId = 0;
  readonly #calls = new Map<number, Call>();
  readonly #listeners = new Map<string, EventListener>();

  static async connect(launch: BrowserLauncher): Promise<DevTools> {
    const devTools = new DevTools();
    devTools.#socket = await launch({
      onMessage: (message) => devTools.#receive(JSON.parse(message)),
      onClose: () => devTools.close(),
    });
    return devTools;
  }

  /** Without a `sessionId`, the command is for the browser as a whole. */
  send<Method extends Command>(
    method: Method,
    params?: ParamsOf<Method>,
    sessionId?: string,
  ): Promise<ResultOf<Method>> {
    return new Promise((resolve, reject) => {
      if (this.isClosed || (sessionId && !this.#listeners.has(sessionId)))
        return reject(new BrowserError("The tab has gone"));
      const id = ++this.#lastId;
      this.#calls.set(id, { sessionId, resolve: (result) => resolve(result as ResultOf<Method>), reject });
      this.#socket?.send(JSON.stringify({ id, method, params: params ?? {}, sessionId }));
    });
  }

  attach(sessionId: string, listener: EventListener): void {
    this.#listeners.set(sessionId, listener);
  }

  /** Fails the tab's open commands, which a page that hangs or has crashed would never answer. */
  detach(sessionId: string): void {
    this.#listeners.delete(sessionId);
    this.#failCalls(sessionId);
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#socket?.close();
    this.#listeners.clear();
    this.#failCalls();
  }

  #receive({ id, sessionId = "", method, params, result, error }: Message): void {
    if (id === undefined) {
      this.#listeners.get(sessionId)?.({ method, params } as BrowserEvent);
      return;
    }
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(new BrowserError(error.message));
    else call?.resolve(result);
  }

  #failCalls(sessionId?: string): void {
    for (const [id, call] of this.#calls) {
      if (sessionId && call.sessionId !== sessionId) continue;
      this.#calls.delete(id);
      call.reject(new BrowserError("The tab has gone"));
    }
  }
}
