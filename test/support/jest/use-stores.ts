process.env.MONGO_URL = process.env.TEST_MONGO_URL;
process.env.REDIS_URL = process.env.TEST_REDIS_URL;
