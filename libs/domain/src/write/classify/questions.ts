import { UNNAMED_HUMAN } from '../turn.js';
import type { Reading } from './claim.js';

type Templates = (who: string) => string[];

const BY_TOPIC = new Map<string, Templates>([
  [
    'residence',
    (who) => [
      `Where does ${who} live?`,
      `Which city is ${who} based in?`,
      `Where did ${who} move to?`,
    ],
  ],
  [
    'employer',
    (who) => [
      `Where does ${who} work?`,
      `Who is ${who}'s employer?`,
      `Which company is ${who} with?`,
    ],
  ],
  [
    'occupation',
    (who) => [
      `What is ${who}'s job?`,
      `What does ${who} do for a living?`,
      `What is ${who}'s role?`,
    ],
  ],
  ['age', (who) => [`How old is ${who}?`, `What is ${who}'s age?`, `When was ${who} born?`]],
  [
    'commute',
    (who) => [
      `How does ${who} get to work?`,
      `How does ${who} commute?`,
      `What transport does ${who} use?`,
    ],
  ],
  [
    'diet',
    (who) => [
      `What diet does ${who} follow?`,
      `What does ${who} eat?`,
      `Does ${who} have dietary restrictions?`,
    ],
  ],
  [
    'marital_status',
    (who) => [
      `Is ${who} married?`,
      `What is ${who}'s relationship status?`,
      `Does ${who} have a partner?`,
    ],
  ],
  [
    'instruction.reply.language',
    (who) => [
      `Which language should replies to ${who} be in?`,
      `What language does ${who} prefer?`,
      `How should ${who} be answered?`,
    ],
  ],
  [
    'instruction.reply.length',
    (who) => [
      `How long should replies to ${who} be?`,
      `How much detail does ${who} want?`,
      `How should ${who} be answered?`,
    ],
  ],
  [
    'instruction.address_as',
    (who) => [
      `What should ${who} be called?`,
      `How should ${who} be addressed?`,
      `What name does ${who} go by?`,
    ],
  ],
]);

/** Questions that a keyed statement answers; none where a template would only add noise. */
export function questionsFor({
  subject,
  topicKey,
  value,
  keyed,
  type,
  exclusive,
}: Reading): string[] {
  if (!keyed || type === 'task' || type === 'event') return [];
  const who = subject.startsWith(UNNAMED_HUMAN) || subject === 'team' ? `the ${subject}` : subject;
  const known = BY_TOPIC.get(topicKey);
  if (known) return known(who);
  const words = topicKey.split(/[._]/);
  if (type === 'instruction') {
    const matter = words.at(-1) === 'use' ? value : words.at(-1);
    return [
      `What are ${who}'s standing instructions?`,
      `What rule did ${who} set about ${matter ?? 'this'}?`,
      `How does ${who} want things done?`,
    ];
  }
  if (words[0] === 'likes' || words[0] === 'prefers') {
    return value === null || value.split(' ').length > 3
      ? []
      : [
          `Does ${who} like ${value}?`,
          `How does ${who} feel about ${value}?`,
          `What are ${who}'s preferences?`,
        ];
  }
  if (
    !exclusive ||
    words[0] === 'use' ||
    /^(?:count|length|hours|frequency)$/.test(words.at(-1) ?? '')
  )
    return [];
  const topic = words.join(' ');
  return [
    `What is ${who}'s ${topic}?`,
    `What is the current ${topic}?`,
    `Has the ${topic} changed?`,
  ];
}
