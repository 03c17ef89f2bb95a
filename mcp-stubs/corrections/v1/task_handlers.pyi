from ..notation import also, positional, sdk

__modules__ = ["mcp.client.experimental.task_handlers"]

if sdk >= (1, 23):
    @also("GetTaskResultHandlerFnT", "ListTasksHandlerFnT", "CancelTaskHandlerFnT")
    @also("TaskAugmentedSamplingFnT", "TaskAugmentedElicitationFnT")
    class GetTaskHandlerFnT:
        @positional
        async def __call__(self):
            """Task handlers are called by position too."""
