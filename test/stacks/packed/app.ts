// An ordinary Nest app with the packed toolkit added. The test compiles it as an ES module and as CommonJS.
import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Inject, Injectable, Module, NotFoundException, Scope } from '@nestjs/common';
import { APP_GUARD, NestFactory, REQUEST } from '@nestjs/core';
import { IsString } from 'class-validator';
import {
  type Call,
  InjectModel,
  type Model,
  Schema,
  TallylineModule,
  tool,
  Tool,
  TransactionPool,
} from 'tallyline-toolkit';
import { z } from 'zod';

const NAME = process.env.TOOLSET!;

class AddNote {
  @IsString() text!: string;
}

@Injectable()
class Notes {
  constructor(@InjectModel('Note') private readonly notes: Model<{ text: string }>) {}

  @Tool({ name: `${NAME}_add`, description: 'Adds a note.', effect: 'write' })
  async add({ text }: AddNote) {
    await this.notes.create({ text });
    if (text === 'missing') throw new NotFoundException('No such folder.');
    console.log(`adding ${text}`);
    await sleep(text === 'slow' ? 1000 : 0);
    console.log(`added ${text}`);
    return { count: await this.notes.countDocuments() };
  }

  onModuleDestroy() {
    console.log('notes closed');
  }
}

@Controller({ scope: Scope.REQUEST })
class Profile {
  constructor(@Inject(REQUEST) private readonly request: { user: string }) {}

  @Get()
  @Tool({ name: `${NAME}_who`, description: 'Names the user.', effect: 'read' })
  who() {
    return { user: this.request.user };
  }
}

@Module({ providers: [Notes], controllers: [Profile] })
class NotesModule {}

const double = tool({
  name: `${NAME}_double`,
  description: 'Doubles.',
  effect: 'read',
  input: z.object({ count: z.number() }),
  run(args, call) {
    // @ts-expect-error The schema types the arguments.
    void args.missing;
    // @ts-expect-error The call is typed too.
    void call.missing;
    return { twice: args.count * 2, pool: poolOrReason() };
  },
});

function poolOrReason() {
  try {
    return new TransactionPool().constructor.name;
  } catch (error) {
    return (error as Error).message;
  }
}

@Module({
  imports: [
    NotesModule,
    TallylineModule.forRoot({
      name: NAME,
      tools: [double],
      models: [{ name: 'Note', schema: new Schema({ text: String }) }],
      request: (call: Call) => ({ user: call.userId }),
    }),
  ],
  providers: [{ provide: APP_GUARD, useValue: { canActivate: () => false } }],
})
class AppModule {}

void NestFactory.create(AppModule).then((app) => app.enableShutdownHooks().listen(0, '127.0.0.1'));
