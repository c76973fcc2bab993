import type { Variables } from './variables.js';

export function kafkaConflictsIn(settings: Variables): string[] {
  const problems: string[] = [];
  const together = (...names: (keyof Variables)[]): void => {
    const unset = names.filter((name) => settings[name] === undefined);
    if (unset.length > 0 && unset.length < names.length)
      problems.push(`${unset.join(', ')}: set all of ${names.join(', ')}, or none`);
  };
  together('KAFKA_SASL_MECHANISM', 'KAFKA_USERNAME', 'KAFKA_PASSWORD');
  together('KAFKA_CERT_FILE', 'KAFKA_KEY_FILE');

  const { ANNALS_INBOUND_TOPICS: inbound, ANNALS_TOPIC_PREFIX: prefix } = settings;
  for (const [index, { topic, namespaces, mapping }] of inbound.entries()) {
    const problem = (message: string): number =>
      problems.push(`ANNALS_INBOUND_TOPICS: ${topic} ${message}`);
    if (inbound.findIndex((other) => other.topic === topic) < index) problem('is named twice');
    if (
      ['.memories', '.erasures', '.conversations.rejected', '.stage.'].some((own) =>
        topic.startsWith(prefix + own),
      )
    )
      problem('is one that Annals writes');
    if (mapping && mapping.namespace === undefined && namespaces.length > 1)
      problem('may write several namespaces, so its mapping must say which');
  }
  return problems;
}
