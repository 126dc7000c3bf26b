// https://docs.aws.amazon.com/serverless-application-model/latest/developerguide/sam-resource-function.html
import type { Framework } from "./framework.js";

export const awsSam: Framework = {
  name: "AWS SAM",
  markers: ["samconfig"],
  setting: { files: ["template.{yaml,yml,json}"], key: "Handler", names: "function" },
};
