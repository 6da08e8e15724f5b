import { Inject, Injectable } from '@nestjs/common';
import { ContextIdFactory, DiscoveryService, ModuleRef } from '@nestjs/core';
import { isObservable, lastValueFrom } from 'rxjs';
import { StartupError } from '#platform';
import type { Call } from '../declare/call.js';
import { collectTools, type DeclaredToolset, type Handler, handlersOfPlainTool } from '../declare/collect-tools.js';
import { type Declaration, declarationsOf, type Role } from '../declare/decorators.js';
import type { Toolset } from '../toolset.js';
import { TOOLSET } from './host.js';

type Wrapper = ReturnType<DiscoveryService['getProviders']>[number];
type Methods = Record<string | symbol, (...args: unknown[]) => unknown>;

/** These methods run outside any call, so they cannot be request-scoped. */
const WITHOUT_CALL: Role[] = ['sender', 'erase', 'every'];

/** The toolset's plain tools, and the declared methods of every provider and controller in the container. */
@Injectable()
export class ToolRegistry {
  declared!: DeclaredToolset;

  constructor(
    private readonly discovery: DiscoveryService,
    @Inject(TOOLSET) private readonly toolset: Toolset,
  ) {}

  /** Call it once every provider has been made. */
  discover(): void {
    const wrappers = [...this.discovery.getProviders(), ...this.discovery.getControllers()];
    // One instance can be provided under several tokens.
    const distinct = new Map(
      wrappers.filter(({ isAlias }) => !isAlias).map((each) => [each.instance as unknown, each]),
    );
    const methods = [...distinct].flatMap(([instance, wrapper]) =>
      declarationsOf(instance).map((declaration) => this.handlerOf(wrapper, declaration)),
    );
    const plain = (this.toolset.tools ?? []).flatMap((each, index) =>
      typeof each === 'function' ? [] : handlersOfPlainTool(each, index),
    );
    this.declared = collectTools([...methods, ...plain]);
  }

  /** Methods are called directly, so no guard, pipe, filter or interceptor applies to them. */
  private handlerOf(wrapper: Wrapper, declaration: Declaration): Handler {
    const owner = this.ownerOf(wrapper, declaration);
    return {
      ...declaration,
      label: `${declaration.label} in ${wrapper.host!.name}`,
      owner,
      async invoke(...args: unknown[]): Promise<never> {
        const result = await (await owner(args.at(-1) as Call))[declaration.method]!(...args);
        return (isObservable(result) ? await lastValueFrom(result) : result) as never;
      },
    };
  }

  private ownerOf(wrapper: Wrapper, { role, label }: Declaration): (call: Call) => Promise<Methods> {
    const isPerRequest = !wrapper.isDependencyTreeStatic();
    if (!isPerRequest && !wrapper.isTransient) return async () => wrapper.instance as Methods;

    const { request } = this.toolset;
    const fault = `${label} belongs to a request-scoped class, or to one that depends on such a provider.`;
    if (isPerRequest && WITHOUT_CALL.includes(role)) {
      throw new StartupError(`${fault} It runs outside any call, so move it to a provider with the default scope.`);
    }
    // There is no default request: it would lack `user`, and a query filtered by undefined may match every row.
    if (isPerRequest && !request) {
      throw new StartupError(`${fault} Say what REQUEST is in a tool: "request: (call) => ({ user: … })".`);
    }
    const moduleRef = wrapper.host!.getProviderByKey<ModuleRef>(ModuleRef).instance;
    return async (call) => {
      const contextId = ContextIdFactory.create();
      if (isPerRequest) moduleRef.registerRequestByContextId(await request!(call), contextId);
      return moduleRef.resolve<unknown, Methods>(wrapper.token, contextId, { strict: true });
    };
  }
}
