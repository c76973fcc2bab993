import 'reflect-metadata';
import { runService } from '#host';
import { VerifierModule } from '#services/verifier';

await runService('verifier', { modules: [VerifierModule], embeds: () => false });
