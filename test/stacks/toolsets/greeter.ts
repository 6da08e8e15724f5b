// An executor whose toolset, version and second tool are chosen by its environment.
import { IsOptional, IsString, runExecutor, Tool, Tools } from 'tallyline/toolkit';

const { TOOLSET = 'greeter', VERSION = '1', GREET = 'greet', ALSO } = process.env;

class Greeting {
  @IsString() name!: string;
}

class TitledGreeting extends Greeting {
  @IsOptional() @IsString() title?: string;
}

const outcome = { message: 'Hello.', servedBy: `${TOOLSET} ${VERSION}` };

@Tools()
class Greeter {
  @Tool({ name: GREET, description: 'Greets.', effect: 'write', input: VERSION === '1' ? Greeting : TitledGreeting })
  async greet() {
    return outcome;
  }
}

@Tools()
class Extra {
  @Tool({ name: ALSO!, description: 'Does something else.', effect: 'read', input: class {} })
  async run() {
    return outcome;
  }
}

await runExecutor({ name: TOOLSET, version: VERSION, tools: ALSO ? [Greeter, Extra] : [Greeter] });
