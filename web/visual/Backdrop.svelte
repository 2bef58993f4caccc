<!-- @component A faint, made-up map behind the start dialog. -->
<script lang="ts">
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = 9.5;

/** Each section's place, its number of pages, and the section that it hangs from. */
const SECTIONS: [x: number, y: number, pages: number, from?: number][] = [
  [-430, -170, 70],
  [-600, 20, 22, 0],
  [-560, -320, 14, 0],
  [-400, 220, 34],
  [-590, 300, 9, 3],
  [440, 150, 96],
  [620, -20, 17, 5],
  [590, 320, 12, 5],
  [380, -230, 40],
  [570, -300, 20, 8],
  [60, -330, 16],
  [-70, 340, 24],
];

function seed(at: number): { cx: number; cy: number; r: number } {
  const distance = SPACING * Math.sqrt(at + 2);
  const angle = at * GOLDEN_ANGLE;
  return { cx: distance * Math.cos(angle), cy: distance * Math.sin(angle), r: 3 + ((at * 7) % 5) * 0.7 };
}
</script>

<svg viewBox="-720 -420 1440 840" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
  {#each SECTIONS as [x, y, , from = -1]}
    <line x1={SECTIONS[from]?.[0] ?? 0} y1={SECTIONS[from]?.[1] ?? 0} x2={x} y2={y} />
  {/each}
  {#each SECTIONS as [x, y, pages, from]}
    <g transform="translate({x} {y})" class={{ outer: from !== undefined }}>
      <circle class="disc" r={SPACING * Math.sqrt(pages + 2) + 10} />
      <circle class="head" r="6" />
      {#each { length: pages }, at}
        <circle {...seed(at)} />
      {/each}
    </g>
  {/each}
</svg>

<style>
svg {
  position: absolute;
  width: 100%;
  height: 100%;
  opacity: 0.5;
  fill: var(--series-2);
}

line {
  stroke: var(--strong-line);
  stroke-width: 1.5;
}

.outer {
  fill: var(--series-1);
}

.disc {
  fill: var(--raised);
}

.head {
  fill: var(--series-3);
}
</style>
