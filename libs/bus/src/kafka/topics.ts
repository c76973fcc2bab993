import { StageName } from '#contracts';
import type { Settings } from '#settings';
import { CONVERSATIONS, topicOf } from '../transport.js';

/** The topics' full names. */
export class Topics {
  readonly conversations: string;
  readonly rejected: string;
  readonly memories: string;
  readonly erasures: string;
  /** The topics that Annals makes if they are missing. Mapped topics are their owners' to make. */
  readonly own: readonly string[];
  readonly inbound: readonly string[];
  private readonly prefix: string;

  constructor(settings: Settings) {
    this.prefix = settings.ANNALS_TOPIC_PREFIX;
    this.conversations = this.named(CONVERSATIONS);
    this.rejected = this.named('conversations.rejected');
    this.memories = this.named('memories');
    this.erasures = this.named('erasures');
    const stages = StageName.options.map((stage) => this.named(topicOf(stage)));
    this.own = [this.conversations, this.rejected, this.memories, this.erasures, ...stages];
    const mapped = settings.ANNALS_INBOUND_TOPICS.map(({ topic }) => topic);
    this.inbound = [...new Set([this.conversations, ...mapped])];
  }

  named(pattern: string): string {
    return `${this.prefix}.${pattern}`;
  }

  heardAs(pattern: string): readonly string[] {
    return pattern === CONVERSATIONS ? this.inbound : [this.named(pattern)];
  }

  /** A group a topic, so that one that is missing or slow holds up no other. */
  groupOf(topic: string): string {
    return this.own.includes(topic) ? topic : this.named(`inbound.${topic}`);
  }
}
