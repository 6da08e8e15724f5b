import type { Tool, Toolset } from '../client/types.js';
import { type Case, throwFaults } from './cases.js';

/** The gateway's tools, and which of them this eval may run. */
export class Tools {
  private readonly listed: Map<string, Tool>;
  private readonly names: Set<string>;

  /** `allowed` names tools or toolsets. `listed` lacks the tools that take no direct call. */
  constructor(
    toolsets: Toolset[],
    listed: Tool[],
    private readonly allowed: string[],
  ) {
    const offered = toolsets.filter(({ retired }) => !retired);
    this.listed = new Map(listed.map((tool) => [tool.name, tool]));
    this.names = new Set(offered.flatMap(({ tools }) => tools));
    const unknown = allowed.find((name) => !this.names.has(name) && !offered.some((each) => each.name === name));
    if (unknown) throw new Error(`--allow-writes: the gateway has no tool or toolset named ${unknown}.`);
  }

  effectOf(name: string): Tool['effect'] | undefined {
    return this.listed.get(name)?.effect;
  }

  /** A toolset's name does not cover a tool that reaches another system, or of which that is not known. */
  mayRun(name: string): boolean {
    const tool = this.listed.get(name);
    if (tool?.effect === 'read' || this.allowed.includes(name)) return true;
    return tool !== undefined && !tool.external && this.allowed.includes(tool.toolset);
  }

  /** Refuses a file that cannot work here, before a token is spent on it. */
  check(cases: Case[], file: string): void {
    throwFaults(cases.flatMap((each) => this.faultsOf(each).map((fault) => `${file}:${each.line}: ${fault}`)));
  }

  private faultsOf({ setup, turns }: Case): string[] {
    const named = [
      ...setup.map(({ tool }) => ['setup', tool] as const),
      ...turns.flatMap(({ alternatives }) => alternatives.flat().map(({ tool }) => ['expect', tool] as const)),
      ...turns.flatMap(({ ignore }) => ignore.map((tool) => ['ignore', tool] as const)),
    ];
    const faults = named.flatMap(([field, tool]) => {
      if (!this.names.has(tool)) return `${field}: the gateway has no tool named ${tool}.`;
      if (field !== 'setup') return [];
      if (!this.listed.has(tool)) return `setup: ${tool} takes no direct call.`;
      return this.mayRun(tool) ? [] : `setup: ${tool} writes. To let it, add --allow-writes ${tool}.`;
    });
    return [...new Set(faults)];
  }
}
