/** `URL.parse`, which Node 20 lacks. */
export function parseUrl(text: string, base?: string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

/** Text that cannot be decoded stays as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export const overHttp = (url: string): string => new URL(url.replace("https:", "http:")).href;

/** The `user:password` that was typed in an address. */
export function authIn({ username, password }: URL): string | undefined {
  return username || password ? `${percentDecoded(username)}:${percentDecoded(password)}` : undefined;
}
