import { AxeBuilder } from '@axe-core/playwright';
import type { Browser, Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

/** A tab with no history. Its test fails if the page throws, breaks its policy or calls another host. */
export async function openTab(browser: Browser, server: { url: string }, address = '/') {
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const wrongs: string[] = [];
  page.on('pageerror', ({ message }) => wrongs.push(message));
  page.on('console', (message) => {
    // The browser logs each refused request, and some tests provoke one.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      wrongs.push(message.text());
  });
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== server.url) wrongs.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(wrongs).toEqual([]);
  });
  await page.goto(`${server.url}/#${address}`);
  return new Tab(page);
}

export const at = (page: string, { name }: { name: string }, more = {}) =>
  `${page}?${new URLSearchParams({ profile: name, ...more })}`;

/** Finds things as a person does: by what they are and what they are called. */
export class Tab {
  constructor(readonly page: Page) {}

  button(name: string, within: Page | Locator = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  link(name: string | RegExp) {
    return this.page.getByRole('link', { name, exact: true });
  }

  field(label: string) {
    return this.page.getByLabel(label);
  }

  section(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  row(text: string) {
    return this.page.getByRole('listitem').filter({ hasText: text });
  }

  async sees(text: string | RegExp, within: Page | Locator = this.page) {
    await within.getByText(text).first().waitFor();
  }

  /** Waits until the page lists exactly these memories. */
  async lists(...contents: string[]) {
    await expect
      .poll(() => this.page.locator('.memory .words').allTextContents())
      .toEqual(contents);
  }

  async signIn(key: string) {
    await this.field('Key').fill(key);
    await this.page.keyboard.press('Enter');
  }

  /** As a file is dragged in from the desktop. */
  async drop(files: Record<string, string>) {
    const dataTransfer = await this.page.evaluateHandle((given) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(given)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.getByText('Drop files here').dispatchEvent('drop', { dataTransfer });
  }

  /** Every rule of axe in light, those of colour again in dark, and no sideways scroll on a phone. */
  async isAccessible() {
    const { page } = this;
    await expect.poll(() => page.locator('[aria-busy=true]').count()).toBe(0);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      const axe = new AxeBuilder({ page }).setLegacyMode();
      if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
      const { violations } = await axe.analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`),
      );
      expect(found, colorScheme).toEqual([]);
    }
    const size = page.viewportSize()!;
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
    await page.setViewportSize(size);
  }
}
