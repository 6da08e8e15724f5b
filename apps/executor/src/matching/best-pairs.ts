import { inChunks } from '#ledger/bills';
import type { Claim } from './claim.js';
import type { Verdict } from './judge.js';

/** Of look-alikes on one day, each claim is compared with so many. A crowd then costs no more than its size. */
const MAX_TRIED_A_DAY = 4;
/** In a crowd, those that are left over are compared again with each other. */
const MAX_SWEEPS = 4;
/** How many pairs may be looked at to make room for one more. */
const MAX_SEARCHED = 100;

export interface Candidate {
  claim: Claim;
  /** Two candidates are compared only if they share one of these. */
  keys: string[];
  /** What it adds to the book if it stays alone. Rivals that agree in this give the same sums. */
  outcome: string;
}

export interface Pairing {
  left: Candidate[];
  right: Candidate[];
  /** How many days a right one may be after a left one. */
  days: [least: number, most: number];
  judge(left: Claim, right: Claim): Verdict | undefined;
}

export interface Option extends Verdict {
  left: Candidate;
  right: Candidate;
  /** One that is left alone, and would give other sums in the place of either. */
  rival?: Claim;
}

const isFirstChoice = ({ isLikelier, isSecondChoice }: Option): boolean => isLikelier && !isSecondChoice;

/** Pairs candidates one to one: as many likely pairs as can be, the best ranked first, and then the less likely. */
export async function bestPairs(pairing: Pairing): Promise<Option[]> {
  const chosen = new Map<Candidate, Option>();
  const all: Option[][] = [];
  const isFree = (candidate: Candidate): boolean => !chosen.has(candidate);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const before = chosen.size;
    const [left, right] = [pairing.left.filter(isFree), pairing.right.filter(isFree)];
    const { options, isCrowded } = await optionsOf({ ...pairing, left, right });
    all.push(options);
    await choose(options.filter(isFirstChoice), chosen);
    if (!isCrowded || chosen.size === before) break;
  }
  const open = all.flat().filter(({ left, right }) => isFree(left) || isFree(right));
  for (const { left, right } of open.filter(isFirstChoice)) {
    const [pair, rival] = isFree(left) ? [chosen.get(right), left] : [chosen.get(left), right];
    if (pair && (rival === left ? pair.left : pair.right).outcome !== rival.outcome) pair.rival ??= rival.claim;
  }
  await choose(
    open.filter(({ left, right }) => isFree(left) && isFree(right)),
    chosen,
  );
  return pairing.left.flatMap((candidate) => chosen.get(candidate) ?? []);
}

export async function optionsOf(pairing: Pairing): Promise<{ options: Option[]; isCrowded: boolean }> {
  const { left, right, days, judge } = pairing;
  const options: Option[] = [];
  let isCrowded = false;
  if (left.length === 0 || right.length === 0) return { options, isCrowded };

  const shelves = new Map<string, { byDay: Map<number, Candidate[]>; visits: number }>();
  const byEntry = new Map<string, Candidate>();
  await inChunks(right, (candidate) => {
    byEntry.set(candidate.claim.entryId, candidate);
    for (const key of candidate.keys) {
      const { byDay } = shelves.get(key) ?? shelves.set(key, { byDay: new Map(), visits: 0 }).get(key)!;
      for (const day of daysOf(candidate)) if (!byDay.get(day)?.push(candidate)) byDay.set(day, [candidate]);
    }
  });

  await inChunks(left, (ours) => {
    const { day, entryId } = ours.claim;
    const near = new Set<Candidate>();
    for (const key of ours.keys) {
      const shelf = shelves.get(key);
      if (!shelf) continue;
      // Each visitor begins one further along, so that a crowd's visitors spread over all of it.
      const start = shelf.visits++;
      for (let late = days[0]; late <= days[1]; late++) {
        const alike = shelf.byDay.get(day + late);
        if (!alike) continue;
        isCrowded ||= alike.length > MAX_TRIED_A_DAY;
        for (let nth = Math.min(alike.length, MAX_TRIED_A_DAY); nth-- > 0;)
          near.add(alike[(start + nth) % alike.length]!);
      }
    }
    const former = byEntry.get(entryId);
    const isInReach = (other: number): boolean => other - day >= days[0] && other - day <= days[1];
    if (former && daysOf(former).some(isInReach) && former.keys.some((key) => ours.keys.includes(key)))
      near.add(former);
    for (const theirs of near) {
      const verdict = judge(ours.claim, theirs.claim);
      if (!verdict) continue;
      const { score, isLikelier, isSecondChoice, isAlike, doubt } = verdict;
      options.push({ left: ours, right: theirs, score, isLikelier, isSecondChoice, isAlike, doubt });
    }
  });
  return { options, isCrowded };
}

/** A group can be met through any of its rows. */
const daysOf = ({ claim: { group, day } }: Candidate): number[] =>
  group.length === 1 ? [day] : [...new Set(group.map((claim) => claim.day))];

/** Takes the best options first, and then shifts pairs wherever that makes room for one more. */
async function choose(options: Option[], chosen: Map<Candidate, Option>): Promise<void> {
  const take = (option: Option): unknown => chosen.set(option.left, option).set(option.right, option);
  const byLeft = new Map<Candidate, Option[]>();
  await inChunks(
    options.sort((a, b) => b.score - a.score),
    (option) => {
      if (!byLeft.get(option.left)?.push(option)) byLeft.set(option.left, [option]);
      if (!chosen.has(option.left) && !chosen.has(option.right)) take(option);
    },
  );

  // What one search has found to lead nowhere leads nowhere for the next.
  const deadEnds = new Set<Candidate>();
  const alone = [...byLeft.keys()].filter((left) => !chosen.has(left));
  await inChunks(alone, (first) => {
    const reachedBy = new Map<Candidate, Option>();
    const queue = [first];
    for (const left of queue) {
      for (const option of byLeft.get(left)!) {
        if (reachedBy.has(option.right) || deadEnds.has(option.right)) continue;
        reachedBy.set(option.right, option);
        const holder = chosen.get(option.right);
        if (holder && queue.length < MAX_SEARCHED) queue.push(holder.left);
        if (holder) continue;
        for (let step: Option | undefined = option; step;) {
          const given: Option | undefined = chosen.get(step.left);
          take(step);
          step = given && reachedBy.get(given.right);
        }
        return;
      }
    }
    for (const right of reachedBy.keys()) deadEnds.add(right);
  });
}
