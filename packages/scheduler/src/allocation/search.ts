import { heldByStalled } from "../model/drivers.js";
import {
  type ApplicationRecord,
  type Ask,
  isGang,
  type NodeRecord,
  type Share,
  type UserShare,
} from "../model/holders.js";
import type { Line } from "../model/line.js";
import { limitReached, slotsUnderCap } from "../model/user-limit.js";
import type { Tally } from "../tally.js";
import { anyNode, fitsInTime, gangFits, type NodeTest, nodeToReserve, preferredNode } from "./placement.js";

/** How far down a line to look for an ask whose preferred host has room. */
const LOCALITY_LOOKAHEAD = 32;
/** Stands for the nodes, which are above every queue. */
const NODES = 0;

export type Step =
  | { readonly kind: "grant" | "reserve"; readonly ask: Ask; readonly node: NodeRecord }
  | { readonly kind: "grant-gang" | "hold-partition"; readonly ask: Ask }
  | { readonly kind: "park"; readonly share: Share; readonly ask?: Ask };

export interface Conditions {
  readonly now: number;
  /** A wanted size for which some open node has room. */
  readonly rival: Tally;
  /** Whether an ask that does not fit may have room kept for it. */
  readonly holding: boolean;
  /** The gang for which room is being kept, and who may have some all the same. */
  readonly hold: { readonly gang: Ask; readonly yieldsToGuarantees: boolean; readonly spare?: NodeTest } | undefined;
}

/** Walks one partition's rankings from the root to the first ask that something can be done for. Changes nothing. */
export class Search {
  readonly #conditions: Conditions;
  /** The depth of the highest thing that has held up an ask of the queue being searched. Root's is 1. */
  #blockedAt = Infinity;

  constructor(conditions: Conditions) {
    this.#conditions = conditions;
  }

  inQueue(share: Share): Step | undefined {
    const outside = this.#blockedAt;
    this.#blockedAt = Infinity;
    const step = share.children.isEmpty ? this.#inLeaf(share) : share.children.find(this.inQueue, this);
    if (!step && this.#blockedAt >= share.lineage.length) return { kind: "park", share };
    this.#blockedAt = Math.min(outside, this.#blockedAt);
    return step;
  }

  #inLeaf(share: Share): Step | undefined {
    const { hold } = this.#conditions;
    if (hold && !hold.spare && (share === hold.gang.application.share || share.tier > 0)) return this.#blocked(NODES);
    return share.activeUsers.find(this.#forUser, this);
  }

  #forUser(user: UserShare): Step | undefined {
    return limitReached(user) ? undefined : user.waiting.find(this.forApplication, this);
  }

  /** Its user's limit is the caller's to check. */
  forApplication({ lines, master: hasMaster }: ApplicationRecord): Step | undefined {
    // Nothing else of an application starts before its master.
    const master = hasMaster && lines.get("master");
    return master ? this.#inLine(master) : lines.find(this.#inLine, this);
  }

  #inLine(line: Line<Ask>): Step | undefined {
    const { now, hold } = this.#conditions;
    const ask = line.first;
    if (!ask) return undefined;
    const { size, count, application } = ask;
    const { share, owner } = application;
    if (count > 1 && slotsUnderCap(owner, size, owner.used) < count) return undefined;
    const full = share.overMaximum(size, count);
    if (full) return this.#underMaximum(ask, full);

    const passes = !hold || (hold.yieldsToGuarantees && this.#isGuaranteed(ask, hold.gang));
    if (isGang(ask)) {
      if (passes && gangFits(ask)) return { kind: "grant-gang", ask };
      return this.#mayHold(ask) && fitsInTime(ask) ? { kind: "hold-partition", ask } : this.#blocked(NODES);
    }
    if (!passes && !hold?.spare) return this.#blocked(NODES);
    const allowed = passes ? undefined : hold?.spare;
    for (let each: Ask | undefined = ask, tried = 0; each && tried < LOCALITY_LOOKAHEAD; each = each.next, tried++) {
      const local = each.hosts && preferredNode(each, each.hosts, allowed);
      const node = local ?? (now >= each.localUntil ? anyNode(each, allowed) : undefined);
      if (node) return { kind: "grant", ask: each, node };
      if (now >= each.localUntil) break;
    }
    const node = now >= ask.localUntil && this.#mayHold(ask) && nodeToReserve(ask, this.#conditions.rival);
    return node ? { kind: "reserve", ask, node } : this.#blocked(NODES);
  }

  /** Keeps the room under a maximum, or smaller asks would take each bit of it that comes free. */
  #underMaximum(ask: Ask, full: Share): Step | undefined {
    const { size, count, application } = ask;
    const staying = heldByStalled(
      full.partition,
      (other) => other !== application && other.share.lineage.includes(full),
    );
    const isInVain = (full.maximum?.slotsFor(size, staying.add(application.running)) ?? 0) < count;
    if (isInVain) return this.#blocked(full.lineage.length);
    return this.#mayHold(ask) ? { kind: "park", share: full, ask } : this.#blocked(NODES);
  }

  #isGuaranteed({ application: { share }, size, count }: Ask, gang: Ask): boolean {
    return share !== gang.application.share && share.guarantees(size, count);
  }

  #mayHold({ application }: Ask): boolean {
    const { holding, hold, now } = this.#conditions;
    return holding && !hold && now >= application.restsUntil;
  }

  #blocked(depth: number): undefined {
    this.#blockedAt = Math.min(this.#blockedAt, depth);
    return undefined;
  }
}
