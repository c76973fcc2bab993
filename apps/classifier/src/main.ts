import 'reflect-metadata';
import { runService } from '#host';
import { ClassifierModule } from '#services/classifier';

await runService('classifier', {
  modules: [ClassifierModule],
  embeds: ({ classification }) => classification !== null,
});
