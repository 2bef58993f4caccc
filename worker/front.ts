// What Cloudflare's edge does for the Worker, when `sitelume serve` runs it: it says who is calling.

interface FrontEnv {
  NEXT: Fetcher;
  /** The header in which a trusted reverse proxy names the client. */
  TRUSTED_HEADER: string;
}

export default {
  fetch(request, { NEXT, TRUSTED_HEADER }): Promise<Response> {
    const peer = String(request.cf?.clientIp)
      .replace(/:\d+$/, "")
      .replace(/^\[|\]$/g, "");
    // A proxy appends what it saw to whatever the client sent, so only the last address is its word.
    const named = TRUSTED_HEADER && request.headers.get(TRUSTED_HEADER)?.split(",").at(-1)?.trim();
    const url = new URL(request.url);
    if (TRUSTED_HEADER && request.headers.get("x-forwarded-proto") === "https") url.protocol = "https:";

    const forwarded = new Request(url, request);
    forwarded.headers.set("cf-connecting-ip", named || peer);
    return NEXT.fetch(forwarded, { signal: request.signal });
  },
} satisfies ExportedHandler<FrontEnv>;
