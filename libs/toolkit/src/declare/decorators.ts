import { Injectable } from '@nestjs/common';
import { NO_ARGUMENTS, type ToolOptions, type Untyped } from './tool.js';

export type Role = 'tool' | 'preview' | 'stage' | 'look-up' | 'sender' | 'erase' | 'names' | 'draft' | 'every';

/** What a decorator records about a method. */
export interface Declaration {
  role: Role;
  /** The tool or sender that the method belongs to. Empty for a method of the whole toolset. */
  name: string;
  method: string | symbol;
  /** Such as `OrderTools.place`, for messages. */
  label: string;
  options?: ToolOptions;
  pauseMs?: number;
}

const DECLARATIONS = 'tallyline:declarations';

/** A class whose methods are tools. Its constructor is injected as any Nest provider's is. */
export const Tools = (): ClassDecorator => Injectable();

/** Declares `(args: Dto, call: Call) => result` as a tool. The method may belong to any provider or controller. */
export function Tool<Args = Untyped>(options: ToolOptions<Args>): MethodDecorator {
  return (target, key, descriptor) => {
    const parameters = Reflect.getMetadata('design:paramtypes', target, key) as ToolOptions['input'][] | undefined;
    const input = options.input ?? (parameters?.length === 0 ? NO_ARGUMENTS : parameters?.[0]);
    declare({ role: 'tool', name: options.name, options: { ...options, input } })(target, key, descriptor);
  };
}

/**
 * Makes a tool need the user's consent when a model calls it. The method is
 * `(args, call) => Promise<Proposal | null>`, only reads, and returns null where these arguments need no consent.
 * It is asked again as the call runs, and a different answer refuses the call.
 */
export const Preview = (tool: string): MethodDecorator => declare({ role: 'preview', name: tool });

/**
 * Work that is too large for a write's transaction, done just before it: `(args, call) => Promise<Staged>`.
 * It may run more than once, even twice at a time, so it must store its rows under `call.key`, hidden from readers
 * until the tool itself publishes them. The tool gets its result as `call.staged`.
 */
export const Stage = (tool: string): MethodDecorator => declare({ role: 'stage', name: tool });

/**
 * Asks the receiver about an external call whose outcome is unknown: `(args, call) => Promise<Outcome | null>`. It
 * returns the outcome if the call was done, and null if the receiver knows nothing of it, since it may yet arrive.
 * It throws a `ToolError` only where the receiver has refused the call for good.
 */
export const LookUp = (tool: string): MethodDecorator => declare({ role: 'look-up', name: tool });

/**
 * Sends what writes have left with `call.afterCommit(name, payload)`: `(payload, delivery: Delivery) => Promise<void>`.
 * It is called at least once for each, and after a throw again, 9 times in about a day.
 */
export const Sender = (name: string): MethodDecorator => declare({ role: 'sender', name });

/**
 * `(userId: string) => Promise<void>`, for erasing what the toolkit cannot find. The toolkit itself removes the
 * user's documents from every model that has a `userId` field.
 */
export const Erase = (): MethodDecorator => declare({ role: 'erase', name: '' });

/**
 * `(call) => Promise<{names, sharedAs?}>`: what the calling user has named, such as their projects. A model is told
 * them beside each message. It only reads, and is asked again after the user's calls.
 */
export const Names = (): MethodDecorator => declare({ role: 'names', name: '' });

/**
 * `({tool, args}, call) => Promise<string | Proposal>`: describes what a call would write, with each value. The user reads
 * this when a guardrail asks about the call. Without such a method, they are shown the bare arguments.
 */
export const Draft = (): MethodDecorator => declare({ role: 'draft', name: '' });

export function declare(declaration: Omit<Declaration, 'method' | 'label'>): MethodDecorator {
  return (target, method) => {
    const own = (Reflect.getOwnMetadata(DECLARATIONS, target) ?? []) as Declaration[];
    const label = `${target.constructor.name}.${String(method)}`;
    Reflect.defineMetadata(DECLARATIONS, [...own, { ...declaration, method, label }], target);
  };
}

/** What is declared on an object's methods. A subclass that declares a method again replaces the inherited declaration. */
export function declarationsOf(target: unknown): Declaration[] {
  if (typeof target !== 'object' || target === null) return [];
  const own = (Reflect.getOwnMetadata(DECLARATIONS, target) ?? []) as Declaration[];
  const inherited = declarationsOf(Object.getPrototypeOf(target));
  return [...inherited.filter(({ method }) => !own.some((each) => each.method === method)), ...own];
}
