// https://docs.aws.amazon.com/cdk/api/v2/docs/aws-cdk-lib.aws_lambda.Function.html
import type { Framework } from "./framework.js";

export const awsCdk: Framework = {
  name: "AWS CDK and SST",
  packages: ["aws-cdk-lib", "sst"],
  markers: ["sst.config"],
  setting: { files: ["sst.config.*", "{lib,infra,stacks,cdk}/**"], key: "handler", names: "function" },
};
