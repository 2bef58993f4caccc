<!-- @component Why there is no map, or only part of one. A rate limit counts down and tries again. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { session } from "../../services/session.svelte.ts";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import { type CrawlRequest, visualHref, withOptions, withQueryInTarget } from "../address.ts";
import { chooseOptions } from "../choose-options.ts";
import { remediesFor } from "./remedies.ts";

const STOPPED = { title: "The crawl was stopped", detail: "No page had answered yet." };
const TICK_MS = 250;

interface Props {
  problem: Problem | null;
  request: CrawlRequest;
  onretry: () => void;
  /** Given while an earlier map is on screen: gives up, and stays with that map. */
  onkeep?: () => void;
}

const { problem, request, onretry, onkeep }: Props = $props();
const remedies = $derived(
  remediesFor(problem, {
    isOwner: session.owner,
    maySignIn: session.open,
    hasOptions: request.options !== "",
  }),
);
const waiting = $derived(remedies.includes("wait"));
const { title } = $derived(problem ?? STOPPED);
const wasOwner = session.owner;
let secondsLeft = $state(0);

$effect(() => {
  if (!waiting) return;
  // Counted against the clock, since a hidden tab's timers run late.
  const due = Date.now() + 1000 * (problem?.retryAfter ?? 0);
  function count(): void {
    secondsLeft = Math.max(0, Math.ceil((due - Date.now()) / 1000));
    if (Date.now() >= due) onretry();
  }
  secondsLeft = problem?.retryAfter ?? 0;
  const timer = setInterval(count, TICK_MS);
  return () => clearInterval(timer);
});

$effect(() => {
  if (session.owner && !wasOwner && (waiting || problem?.status === 401)) onretry();
});

function describe({
  code,
  field,
  reason,
  detail,
}: Pick<Problem, "code" | "field" | "reason" | "detail">): string {
  if (code === "unknown-option")
    return `The address of this page has an option “${field}”, which sitelume does not know. It may be part of the site’s own address.`;
  if (code === "robots" && !session.owner)
    return `${detail} Only this server’s owner may crawl it all the same.`;
  // The rest of its detail says how long to wait, as the countdown does.
  return waiting ? (reason ?? detail) : detail;
}

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
</script>

{#snippet link(label: string, to: CrawlRequest, primary: boolean)}
  <a class={["button", { primary }]} href={visualHref(to)}>{label}</a>
{/snippet}

<ProblemNotice problem={{ title, detail: describe(problem ?? STOPPED) }}>
  {#each remedies as remedy, at (remedy)}
    {#if remedy === "wait"}
      <p class="grow" role="timer">Trying again in <strong>{clock(secondsLeft)}</strong></p>
    {:else if remedy === "retry"}
      <button type="button" class={{ primary: at === 0 }} onclick={onretry}>Try again</button>
    {:else if remedy === "sign-in"}
      <button type="button" onclick={() => session.ask()}>Sign in as the owner</button>
    {:else if remedy === "give-login"}
      <button type="button" class="primary" onclick={() => chooseOptions(request, true)}>Give a login</button>
    {:else if remedy === "ignore-robots"}
      {@render link("It is my site: ignore robots.txt", withOptions(request, { robots: "false" }), true)}
    {:else if remedy === "whole-address"}
      {@render link("Map the whole address", withQueryInTarget(request), true)}
    {:else}
      {@render link("Try without options", { ...request, options: "" }, at === 0)}
    {/if}
  {/each}
  {#if onkeep}
    <button type="button" onclick={onkeep}>Keep this map</button>
  {:else}
    <a class="button" href="/">Map another site</a>
  {/if}
</ProblemNotice>
