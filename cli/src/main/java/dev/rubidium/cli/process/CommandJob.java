package dev.rubidium.cli.process;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.JobTypeName;
import dev.rubidium.cli.terminal.Secrets;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.domain.job.JobDetail;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Runs a program. Only the command line registers this type, since whoever can store such a job can run anything. */
@JobTypeName(CommandJob.TYPE)
public final class CommandJob implements Job {
    /** The name under which it is stored. */
    public static final String TYPE = "rubidium:command";

    /** The key in the job's metadata. No data, of a trigger, a manual run or a followed job, can choose what runs. */
    private static final String COMMAND_KEY = "rubidium:command";

    /** A job that runs this program with these arguments. */
    public static JobBuilder running(List<String> command) {
        return JobBuilder.newJob(CommandJob.class).withMetadata(COMMAND_KEY, command);
    }

    /** The program and arguments of such a job; empty for any other. */
    public static List<String> commandOf(JobDetail job) {
        return job.type().name().equals(TYPE) && job.metadata().get(COMMAND_KEY) instanceof List<?> words
                ? words.stream().map(String::valueOf).toList()
                : List.of();
    }

    @Override
    public void execute(JobExecutionContext context) throws IOException, InterruptedException {
        List<String> command = commandOf(context.jobDetail());
        if (command.isEmpty()) {
            throw new CommandFailed("The job has no command");
        }
        Process process = start(command, context);
        Output output = Output.of(process, line -> Terminal.standard().note(context.jobKey() + " | " + line));
        try {
            process.getOutputStream().close();
            int status = process.waitFor();
            String tail = output.tail();
            if (status != 0) {
                throw new CommandFailed(command.get(0) + " exited with status " + status + tail);
            }
        } catch (InterruptedException interrupt) {
            ProcessTree.end(process.toHandle());
            throw new CommandStopped(command.get(0) + " was stopped" + output.tail());
        }
    }

    private static Process start(List<String> command, JobExecutionContext context) {
        Map<String, String> variables = Variables.of(context);
        requireEncodable(command);
        requireEncodable(variables.values());
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeAll(Secrets.VARIABLES);
        builder.environment().putAll(variables);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new CommandFailed(String.valueOf(e.getMessage()));
        }
    }

    /** Java would pass a question mark in place of each character that the locale lacks. */
    private static void requireEncodable(Collection<String> texts) {
        Charset locale = Variables.locale();
        if (!texts.stream().allMatch(locale.newEncoder()::canEncode)) {
            throw new CommandFailed("The command or its data has characters that this node's locale (" + locale
                    + ") cannot pass on; start the node with LC_ALL=C.UTF-8");
        }
    }
}
