import { isDeepStrictEqual } from 'node:util';
import { type Args, coerceArguments, inLanguage, isRecord, type JsonSchema } from '#contracts';
import { onlyAsks, readingOf } from '#language';
import { cleanCalls, rawCall } from '../reading/clean-calls.js';
import { findObjects } from '../reading/json.js';
import type { Prompt } from '../request/build-request.js';
import { isStuck } from '../request/plan-schema.js';
import type { Attempt, FailedAttempt } from '../requester.js';
import type { AssistantMessage, Question, Shown } from '../types.js';
import { type Callable, formOf, takesList } from './form.js';
import { DONE, NONE, type Option, optionFor, optionsOf, OTHER } from './options.js';
import { choicePrompt, fillPrompt, MAX_LISTED, type Menu, settledRounds } from './prompts.js';

const MAX_CALLS = 64;
const ASK_FOR_NUMBER = 'Nothing was done, because the message lacks a number that is needed. Ask the user for it.';

type Ask = (step: Pick<Attempt, 'prompt' | 'format' | 'note'>) => Promise<AssistantMessage | FailedAttempt>;

/** No call is to be made, and the reply is still to be written. `note` is for the model that writes it. */
export interface NoCall {
  note?: string;
}

/** One round of a small model: it picks a kind or a tool in one word, and then gives only that one's arguments. */
export class ChooseThenFill {
  constructor(
    private readonly question: Question,
    private readonly ask: Ask,
  ) {}

  async next(shown: Shown): Promise<AssistantMessage | FailedAttempt | NoCall> {
    const { current } = this.question;
    if (isStuck(current.rounds)) return {};
    const { usual, added, held } = optionsOf(this.question, shown);
    let chosen = await this.choose({ usual, added, hasOther: held.length > 0 });
    if (chosen === OTHER) chosen = await this.choose({ usual: held.slice(0, MAX_LISTED), added: [], hasOther: false });

    if (typeof chosen === 'string') return {};
    if (!('name' in chosen)) return chosen;
    if (chosen.tool) return this.fill(chosen as Callable);
    // A kind's own reply knows nothing of what the model was told, nor that this user cannot write.
    const { instructedBy, withholdsWrites } = this.question;
    if (instructedBy || withholdsWrites) return {};
    return chosen.reply ? { text: inLanguage(current.context!.locale, ...chosen.reply), calls: [] } : {};
  }

  private async choose(menu: Menu): Promise<Option | string | FailedAttempt> {
    const { current, guard } = this.question;
    const isFirst = settledRounds(current).length === 0;
    const options = [...menu.usual, ...menu.added].filter((option) => this.isPossible(option));
    const words = [...options.map(({ name }) => name), ...(menu.hasOther ? [OTHER] : []), isFirst ? NONE : DONE];
    const note = isFirst ? undefined : guard?.planNote();
    const answer = await this.held(choicePrompt(this.question, menu), { type: 'string', enum: words }, note);
    if (!('calls' in answer)) return answer;
    // A server that enforces no schema may put words around it.
    const word = answer.text.match(/[\w-]+/g)?.find((each) => words.includes(each)) ?? NONE;
    return options.find(({ name }) => name === word) ?? word;
  }

  /** The prompt lists every option, so that its front stays cached. The grammar allows only these. */
  private isPossible(option: Option): boolean {
    const { current } = this.question;
    const { tool, fields } = option;
    if (!tool) return settledRounds(current).length === 0;
    if (tool.guide?.checks && onlyAsks(readingOf(current.message, current.context!))) return false;
    if (!fields) return true;
    // A list has given all the calls of its kind at once.
    const isUsed =
      takesList(tool) &&
      current.rounds.some(({ assistant, outcomes }) =>
        assistant.calls.some((call, at) => outcomes[at]?.result.success && optionFor(call, [option])),
      );
    return !isUsed && formOf(option as Callable, this.question).shapes.length > 0;
  }

  private async fill(option: Callable): Promise<AssistantMessage | FailedAttempt | NoCall> {
    const { question } = this;
    const { tool } = option;
    const form = formOf(option, question);
    if (this.lacksNumber(form.shapes, option, form.history)) return { note: ASK_FOR_NUMBER };

    let filled: Args[] = [{}];
    if (form.shapes.some(({ properties }) => !properties || Object.keys(properties).length > 0)) {
      const one = form.shapes.length > 1 ? { anyOf: form.shapes } : form.shapes[0]!;
      const maxItems = Math.min(this.numbersIn(question.current.message) || 1, MAX_CALLS);
      const schema = takesList(tool) ? { type: 'array', minItems: 1, maxItems, items: one } : one;
      const note = settledRounds(question.current).length > 0 ? question.guard?.planNote() : undefined;
      const answer = await this.held(fillPrompt(question, option, form), schema, note);
      if (!('calls' in answer)) return answer;
      filled = findObjects(answer.text).objects.flat().filter(isRecord);
      if (answer.cutShort || filled.length === 0) return { flaw: 'unreadable', cut: Boolean(answer.cutShort) };
    }

    const wanted = filled.flatMap((each) => form.callsOf(coerceArguments(tool.parameters, each)));
    const calls = wanted.filter(({ name, args }) => !this.wasJustMade(name, args));
    if (calls.length === 0) return {};
    const raws = calls.map(({ name, args }) => rawCall(name, args));
    return { text: '', calls: cleanCalls(raws, question.tools, false).map(({ call }) => call) };
  }

  /** A grammar would force the model to make up a required amount that nobody has said. */
  private lacksNumber(shapes: JsonSchema[], { tool }: Callable, history: Question['history']): boolean {
    const { current } = this.question;
    const needsOne = shapes.every(({ required }) =>
      tool.guide?.checks?.amounts?.some((field) => required?.includes(field)),
    );
    if (!needsOne || current.context!.files || current.rounds.length > 0) return false;
    const texts = [current.message, ...history.flatMap(({ message, reply }) => [message, reply ?? ''])];
    return texts.every((text) => this.numbersIn(text) === 0);
  }

  private numbersIn(text: string): number {
    return readingOf(text, this.question.current.context!).clauses.flatMap(({ numbers }) => numbers).length;
  }

  /** A small model that has finished often chooses its last call again. After a guardrail's advice, that is allowed. */
  private wasJustMade(name: string, args: Args): boolean {
    const { assistant, outcomes = [] } = this.question.current.rounds.at(-1) ?? {};
    return outcomes.some(({ result }, at) => {
      const call = assistant!.calls[at]!;
      return result.code !== 'doubted' && call.name === name && isDeepStrictEqual(call.args, args);
    });
  }

  private held(prompt: Prompt, schema: JsonSchema, note?: string): ReturnType<Ask> {
    return this.ask({ prompt, note, format: { type: 'json_schema', json_schema: { name: 'step', schema } } });
  }
}
