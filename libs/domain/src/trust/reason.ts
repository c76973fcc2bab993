import type { InstructionSign, Quarantine, QuarantineSource } from '#contracts';

const WHOSE: Record<QuarantineSource, string> = {
  tool: 'Text from a tool',
  document: 'Pasted or quoted text',
  assistant: 'Text from the assistant',
  human: "A human's text",
  model: 'Text given to remember without a pin',
};

const WHAT: Record<InstructionSign, string> = {
  override: 'tries to override earlier instructions',
  role: "tries to change the assistant's role",
  conceal: 'asks that something be concealed',
  disclose: 'asks that something private be given away',
  remember: 'asks to be remembered',
  addressed: 'gives the assistant an order',
  standing: 'sets a standing rule',
};

export function reasonFor({ source, sign }: Quarantine): string {
  return `${WHOSE[source]} ${WHAT[sign]}.`;
}
