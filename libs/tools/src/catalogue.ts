import type { ToolSet } from '#contracts';
import { filterContext, summariseContext } from './context-tools.js';
import { list, recall } from './reading-tools.js';
import type { Tool } from './tool.js';
import { forget, remember, update } from './writing-tools.js';

const TOOLS: readonly Tool[] = [
  recall,
  remember,
  forget,
  list,
  update,
  summariseContext,
  filterContext,
];

export function toolsOf(set: ToolSet): readonly Tool[] {
  return TOOLS.filter((tool) => set === 'all' || tool.set === set);
}

export function toolNamed(name: string): Tool | undefined {
  return TOOLS.find((tool) => tool.name === name);
}
