import { Button, Code, Paper, PasswordInput, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { session, signIn } from "../manager/session.js";
import { Brand } from "../parts/brand.js";
import { Problem, View } from "../parts/layout.js";

const MAX_TOKEN_LENGTH = 512;

export function SignIn() {
  const problem = session.use((state) => state.linkProblem || state.problem);
  const [token, setToken] = useState("");
  return (
    <Paper component="main" withBorder className="sign-in">
      <Brand />
      <View title="Sign in">
        <Problem>{problem}</Problem>
        <Text size="sm">
          Run <Code>heddle dashboard</Code> and open the link that it prints, or paste a token.
        </Text>
        <Stack
          component="form"
          onSubmit={(event) => {
            event.preventDefault();
            signIn(token.trim());
          }}
        >
          <PasswordInput
            label="Token"
            required
            withAsterisk={false}
            autoComplete="off"
            maxLength={MAX_TOKEN_LENGTH}
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
          />
          <Button type="submit">Sign in</Button>
        </Stack>
      </View>
    </Paper>
  );
}
