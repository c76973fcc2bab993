// Makes docs/console.png: the sample conversation, on a store of its own with no language model.
import { join } from 'node:path';
import { Server } from '../support/server.js';
import { emptyStore, removeTemporaryFolders, ROOT } from '../support/stores.js';
import { launchChromium } from './chromium.js';

const browser = await launchChromium();
const server = await Server.start(await emptyStore());
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Try a sample conversation' }).click();
  await page.getByRole('status').getByText('Done').waitFor();
  await server.profile('sample').ok('POST', 'consolidate', { wait: true });
  await page.getByRole('link', { name: 'See the memories' }).click();
  await page.getByRole('link', { name: 'moved to Lisbon' }).click();
  await page.locator('mark').waitFor();
  await page.locator('main:not(:has([aria-busy=true]))').waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, 'docs/console.png') });
} finally {
  await Promise.all([browser.close(), server.stop()]);
  removeTemporaryFolders();
}
