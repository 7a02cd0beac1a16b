// Before 3.14, Python ends a daemon thread at exit by unwinding its stack, and C++ cleanup would
// then free Python objects without the GIL. The linker sends the unwinding of every frame of this
// module here, so the thread sleeps before any cleanup, as it does in later versions.
// Elsewhere only the calls that go through park_at_exit are safe.
#if defined(__linux__) && defined(__LP64__)
#include <unistd.h>
#include <unwind.h>

using Personality = _Unwind_Reason_Code(int, _Unwind_Action, _Unwind_Exception_Class,
                                        _Unwind_Exception*, _Unwind_Context*);
extern "C" Personality __real___gxx_personality_v0;

extern "C" _Unwind_Reason_Code __wrap___gxx_personality_v0(int version, _Unwind_Action actions,
                                                           _Unwind_Exception_Class kind,
                                                           _Unwind_Exception* exception,
                                                           _Unwind_Context* context) {
  while (actions & _UA_FORCE_UNWIND) pause();
  return __real___gxx_personality_v0(version, actions, kind, exception, context);
}
#endif
