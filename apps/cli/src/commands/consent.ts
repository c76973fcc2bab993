import { Argument, type Command } from 'commander';
import { Consent } from '#contracts';
import { type Target, withClient } from '../client/connect.js';
import { print } from '../print/text.js';
import { profileCommand } from './options.js';

export const consentCommand: Command = profileCommand(
  'consent',
  'show or set whether a profile may be remembered',
)
  .addArgument(new Argument('[switch]').choices(['on', 'off']))
  .action(async (to: string | undefined, options: Target) => {
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const consent = await (to === undefined
        ? client.get('consent', Consent)
        : client.call('PUT', 'consent', Consent, JSON.stringify({ granted: to === 'on' })));
      print(consent, options, ({ granted }) => `Consent is ${granted ? 'on' : 'off'}.`);
    });
  });
