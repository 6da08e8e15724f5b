// The scripted model as a service of its own, for the compose stack.
import { ModelServer } from './model-server.js';

const port = await new ModelServer().listen(Number(process.env.PORT ?? 0), process.env.HOST);
console.log(`The scripted model listens on port ${port}.`);
