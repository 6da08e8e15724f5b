import { Injectable, type Type } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { isObservable, lastValueFrom } from 'rxjs';
import { collectTools, type DeclaredToolset, type Handler } from '../declare/collect-tools.js';
import { declarationsOf } from '../declare/decorators.js';

type Wrapper = ReturnType<DiscoveryService['getProviders']>[number];
type Methods = Record<string | symbol, (...args: unknown[]) => unknown>;

/** The toolset's tools and other declared methods, found among the providers and controllers of the container. */
@Injectable()
export class ToolRegistry {
  declared!: DeclaredToolset;

  constructor(private readonly discovery: DiscoveryService) {}

  /** Call it once every provider has been made. */
  discover(): void {
    const wrappers = [...this.discovery.getProviders(), ...this.discovery.getControllers()];
    // An alias is a second wrapper around the same instance.
    const distinct = new Map(wrappers.filter(({ isAlias }) => !isAlias).map((each) => [each.instance ?? each, each]));
    this.declared = collectTools([...distinct.values()].flatMap((wrapper) => this.handlersOf(wrapper)));
  }

  /** Methods are called directly, so no guard, pipe, filter or interceptor applies to them. */
  private handlersOf(wrapper: Wrapper): Handler[] {
    return declarationsOf(wrapper.instance ?? (wrapper.metatype as Type | null)?.prototype).map((declaration) => ({
      ...declaration,
      async invoke(...args: unknown[]): Promise<never> {
        const result = await (wrapper.instance as Methods)[declaration.method]!(...args);
        return (isObservable(result) ? await lastValueFrom(result) : result) as never;
      },
    }));
  }
}
