import { type JsonObject, stringOr } from '../json-value.js';
import { claudeCode } from './claude-code.js';

interface Node {
  readonly parent: string | null;
  readonly isPrompt: boolean;
}

/** The lines of a Claude Code session form a tree, in which a rewind leaves a dead branch. */
export class SessionTree {
  private readonly nodes = new Map<string, Node>();

  add(line: JsonObject, field: string): void {
    const id = stringOr(line.uuid);
    if (id === null || this.nodes.has(id) || line.isSidechain === true) return;
    const parts = line.type === 'user' ? claudeCode.read(line, field)?.parts : [];
    this.nodes.set(id, {
      // A compaction cuts the chain, and says where it would have gone on.
      parent: stringOr(line.parentUuid) ?? stringOr(line.logicalParentUuid),
      isPrompt: parts?.some((part) => part?.origin === 'human') ?? false,
    });
  }

  /**
   * Prompts that the user took back, and all that came of them. Tools that run side by side branch
   * too, so a branch is dead only from a prompt on, and only if it left the last prompt's chain.
   */
  abandoned(): Set<string> {
    const order = [...this.nodes];
    const last = order.findLastIndex(([, { isPrompt }]) => isPrompt);
    const live = new Set<string | null>();
    for (let id = order[last]?.[0] ?? null; id !== null && !live.has(id);) {
      live.add(id);
      id = this.nodes.get(id)?.parent ?? null;
    }
    const [attached, dead] = [new Set(live), new Set<string>()];
    for (const [id, { parent, isPrompt }] of order) {
      if (live.has(id) || parent === null || !attached.has(parent)) continue;
      attached.add(id);
      if (isPrompt || dead.has(parent)) dead.add(id);
    }
    return dead;
  }
}
