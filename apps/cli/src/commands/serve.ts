import { Command } from 'commander';
import { readSettings } from '#settings';

export const serveCommand: Command = new Command('serve')
  .description('run the server, with every service in this process')
  .option('--host <address>', 'in place of ANNALS_HOST')
  .option('--port <number>', 'in place of ANNALS_PORT')
  .option('--while-used', 'stop after ANNALS_IDLE_SECONDS of no use; any port will do')
  .action(
    async ({
      host = process.env.ANNALS_HOST,
      port = process.env.ANNALS_PORT,
      whileUsed,
    }: {
      whileUsed?: boolean;
      host?: string;
      port?: string;
    }) => {
      const settings = readSettings({ ...process.env, ANNALS_HOST: host, ANNALS_PORT: port });
      const { serve } = await import('../server/serve.js');
      await serve(settings, { whileUsed });
    },
  );
